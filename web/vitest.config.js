export default {
  test: {
    // Only a test that hangs should run out of time, however busy the machine is.
    testTimeout: 200_000,
    hookTimeout: 60_000,
    // On two cores the default is one, and the slowest tests mostly wait for their relays.
    maxWorkers: "100%",
  },
};
