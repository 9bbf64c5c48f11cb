// One process and one browser for all.
import "./command.js";
import "./write.js";
import "./prove.js";
import "./play.js";
import "./see.js";
import "./publish.js";
import "./keep.js";
import "./access.js";
