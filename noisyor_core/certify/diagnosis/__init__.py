"""Why a table misfits: where the network fails, and which assumption most likely broke."""
