"""From a question to a cited report: plans, findings, their checks, and the record of each run."""
