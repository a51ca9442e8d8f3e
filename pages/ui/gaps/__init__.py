"""What the Polynomials and Good biases pages show, frame by frame."""
