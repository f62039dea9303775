"""Reviews that other LangGraph apps ask for, in Agent Inbox's or LangChain's format."""
