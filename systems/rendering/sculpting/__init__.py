"""Makes meshes from numbers: the performer, the yo-yo and the stage. It needs no window."""
