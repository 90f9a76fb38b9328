// The pages away from the table.

import "./copy.js";
import "./posts.js";
