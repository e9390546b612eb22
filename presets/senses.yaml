wary: 1
senses:
  normal_eyes:
    description: Sees 30 m in a cone of 120 degrees, and is slower to notice what is far away.
    type: sight
    distance_curve: [[5, 1], [30, 0.25]]
