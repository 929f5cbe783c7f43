"""The live table: what may leave a device, and what a device does with what arrives."""
