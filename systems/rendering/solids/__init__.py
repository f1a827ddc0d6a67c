"""What is drawn in depth: shaders, light, the room and the string."""
