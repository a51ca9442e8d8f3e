"""Learn the hidden structure of a two-layer noisy-OR network (Kearns and Mansour, 1998).

Glossary
    input    a hidden cause X_i          output   an observed effect Y_j
    eta      the chance that an active input fails to fire an output; 1 is no edge
    p_off    Pr[X_i = 0], the paper's bias p
    block    inputs that feed the same outputs with the same weights
    SEQ      a subnetwork equivalence query: "is this the target, on these outputs?"
"""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, so the command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
