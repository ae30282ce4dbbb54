// Runs one seeded episode with no clock, and tells the server its instruction and raw reward.
// The start cover and the reward panel are never made, so nothing on the page says how the episode went.
(() => {
  const seed = Number(document.currentScript.dataset.seed);
  // Synchronous, so that nothing is lost when the browser closes right after an action. A GET, so that it is
  // not taken for a change that the task's page makes.
  const report = (facts) => {
    const request = new XMLHttpRequest();
    request.open("GET", `${location.pathname}?${encodeURIComponent(JSON.stringify(facts))}`, false);
    request.send();
  };
  core.startEpisode = () => {};
  core.endEpisode = (reward) => report({ reward });
  // Added after the task's own `onload`, so it runs once the task has set itself up.
  addEventListener("load", () => {
    Math.seedrandom(seed);
    genProblem();
    const said = core.getUtterance();
    // Left on the page, the instruction would match every word of the goal and pass for evidence.
    document.getElementById("query").replaceChildren();
    document.title = "Task";
    report({ instruction: said.utterance ?? said });
  });
})();
