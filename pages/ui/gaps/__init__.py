"""The widgets and actions of the Polynomials and Good biases pages."""
