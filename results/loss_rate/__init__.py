"""How rare is a lost deal? results/lost-deals.md explains the method."""
