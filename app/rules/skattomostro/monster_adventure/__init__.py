"""Monster Adventure: the team brings six yellow Monsters to safety, ahead of the thieves."""
