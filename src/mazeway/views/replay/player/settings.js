// What Python wrote into the page: the words, the colours and the opening scene.

export const settings = JSON.parse(document.getElementById("settings").textContent);
