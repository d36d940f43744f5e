"""`codeq daemon`: a process that keeps one root warm and answers for the command line."""
