"""What the canvas shows at a step: places, labels, the scene and its caption."""
