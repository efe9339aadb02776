// Loaded ahead of a server that runs with --expose-gc: at each SIGUSR2, prints the MB that it holds after a collection.
process.on("SIGUSR2", () => {
  gc!();
  gc!(); // buffers are freed a collection later
  const { heapUsed, external } = process.memoryUsage();
  console.log((heapUsed + external) / 2 ** 20);
});
