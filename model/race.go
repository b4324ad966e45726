package model

// DrawsPoint is the Point of a Choice that gives a run other random numbers than its seed does.
// Each Option is another series of them.
const DrawsPoint = -1
