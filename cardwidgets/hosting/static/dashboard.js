// Runs on a lesson's page before Voila's front end starts, and puts each output in its place.

const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

const outputs = document.querySelectorAll("[data-output-of]");
for (const output of outputs) {
  document.querySelector(`[data-cell="${output.getAttribute("data-output-of")}"]`)?.append(output);
}
if (!outputs.length) document.querySelector(".site-loading")?.remove();

// Voila frees the kernel on `beforeunload`, but only once it has loaded, and phones never fire that.
addEventListener("pagehide", () => navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`));
addEventListener("pageshow", (event) => event.persisted && location.reload());
