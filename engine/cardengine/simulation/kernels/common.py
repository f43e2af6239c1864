from cardengine.rng import SEED_LIMIT

__all__ = ["SEED_LIMIT"]
