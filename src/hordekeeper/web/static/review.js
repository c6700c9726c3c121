// The GM's own monsters: bringing them in, and the review before they are saved.
import "./review/candidates.js";
import "./review/sources.js";
