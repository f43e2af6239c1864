// How a page writes a percentage: just as Python's `cardengine.formatting.percent` does.

const MOST_PLACES = 6;

/** Halves go up, and it is never 0% or 100% unless it is exactly that. @param {number} share */
export function percent(share, digits = 1) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  // Moving the point in the text avoids the error of a multiplication: 0.5075 * 1000 is below 507.5.
  const [figures, power] = share.toExponential().split("e");
  for (let places = digits; places <= MOST_PLACES; places++) {
    const shown = Math.round(Number(`${figures}e${Number(power) + places + 2}`)) / 10 ** places;
    if (shown > 0 && shown < 100) return `${shown.toFixed(places)}%`;
  }
  const nearest = 10 ** -MOST_PLACES;
  return share < 0.5 ? `<${nearest.toFixed(MOST_PLACES)}%` : `>${(100 - nearest).toFixed(MOST_PLACES)}%`;
}
