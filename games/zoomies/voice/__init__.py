"""Voice calls: finds bursts of sound, recognises the word in each, and works out who shouted."""
