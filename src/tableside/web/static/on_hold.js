// A table that does not fit its game. The page comes back once the game is mended.

import "./posts.js";

setInterval(async () => {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (reply?.ok) location.replace(location.pathname);
}, 2000);
