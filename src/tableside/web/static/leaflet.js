// The pages away from the table.

import "./copy.js";
import "./name.js";
import "./posts.js";
