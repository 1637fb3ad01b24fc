"""Records that hold no moves: score pads and bare results. Neither needs a box or a search."""
