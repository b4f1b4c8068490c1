"""Each stage turns an ISE or an algorithm into jobs that return check results."""
