"""Hat Trick and Marbles."""
