/** The annotations that declare a Grainline warehouse. */
module dev.grainline {
  exports dev.grainline;
}
