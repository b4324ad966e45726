package model

// Mark is the number by which people know a callback: from 1 in order of making, with no gaps. The
// tasks that carry one callback on, such as the rounds of an interval, share it.
type Mark int32

// MainScript is the mark of the code that a run starts with.
const MainScript Mark = 0
