"""What `zoomin bench` runs: cases, peers and the report. Internal."""
