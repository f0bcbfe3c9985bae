"""COMET (Bosselut et al. 2019): a language model that completes a head and a relation with a tail."""
