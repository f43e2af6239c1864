"""The one second copy of the rules of the two Wars, written for speed and held to the engine by tests.

These modules use only whole numbers, tuples and flat buffers, and import neither numpy nor numba. So the same
functions run as they stand where numba is absent, and `compiled` turns them into machine code elsewhere.
"""
