"""Speed and accuracy figures: run each as `python -m benchmarks.NAME`."""
