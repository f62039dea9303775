"""False winners, days to a decision and the planner, by simulation: python -m bench.experiments"""

from bench.experiments import agreement, decisions, false_winners

if __name__ == "__main__":
    false_winners.measure()
    decisions.measure()
    agreement.measure()
