// One process and one browser for all, as starting those takes longer than the tests.
import "./stories.js";
import "./editions.js";
import "./saves.js";
import "./games.js";
import "./opening.js";
import "./touch.js";
import "./run_on.js";
import "./scripts.js";
import "./sounds.js";
import "./hints.js";
