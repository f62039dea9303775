"""When work may go ahead: rate limits across processes, and turn-taking within one."""
