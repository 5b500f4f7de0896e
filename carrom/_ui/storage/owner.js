// Whether the tab that owns the saved game is still there.

const [OPEN, CLOSED] = ["opened:", "closed:"]; // of one length, so that closing needs no more room
const ANSWER_WITHIN = 1500; // ms, after which the owner is taken to have crashed or been frozen

function answers(prefix, owner) {
  const channel = new BroadcastChannel(prefix);
  channel.postMessage({ to: owner.slice(OPEN.length) });
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => OPEN + data.from === owner && resolve(data.alive);
    setTimeout(resolve, ANSWER_WITHIN, false);
  }).finally(() => channel.close());
}

// A phone often ends a tab with no word. A page that is slow to start can do its waiting meanwhile.
function askEarly(prefix) {
  try {
    const owner = localStorage.getItem(`${prefix}owner`);
    if (owner?.startsWith(OPEN)) window.carromOwners = [[owner, answers(prefix, owner)]];
  } catch {
    // Site data is blocked, and the game will say so.
  }
}
