"""How a pile unfolded: its phases, and the figures that its tweets reported."""
