"""The matcher against its peers: cases, contenders, measurements and targets."""
