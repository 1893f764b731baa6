"""The checks that `review` runs. People leave a tool over false alarms, so each stays silent when it is unsure."""
