"""The error rate's coverage and the speed of the team's figures: python -m bench.quality"""

from bench.quality import coverage, scale

if __name__ == "__main__":
    coverage.measure()
    scale.measure()
