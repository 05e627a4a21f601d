// What culling has decided of an object.

const VIEW_LIMIT = 5u;

// An object's verdict has a bit for each list that it is in, then these two, then its level. There
// is a list for each view, and one more for a camera's second round.
const IN_VIEW = 2u << VIEW_LIMIT;
const SEEN = 4u << VIEW_LIMIT;
const LEVEL_SHIFT = VIEW_LIMIT + 3u;
