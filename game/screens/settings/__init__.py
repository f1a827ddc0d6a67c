"""Settings, bindings, players, the wardrobe, and the options of a round."""
