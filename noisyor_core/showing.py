"""What makes a network or a result show itself in a notebook. The views load only when asked."""

from typing import Any


class Shown:
    """`views.notebook.showing` knows the picture and the sentence of each kind."""

    def _repr_html_(self) -> str:
        from noisyor_core.views.notebook import card, showing

        return card(*showing(self))

    def _figure(self) -> Any:
        from noisyor_core.views.notebook import figure_of

        return figure_of(self)

    def _replay(self) -> Any:
        from noisyor_core.views.notebook import replay_of

        return replay_of(self)
