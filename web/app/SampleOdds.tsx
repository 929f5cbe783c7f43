/** The ways to throw each total of two six-sided dice, from 2 to 12. */
const WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];

/** An illustration of an explained number, which belongs to no game. */
export function SampleOdds() {
  return (
    <div class="sample-odds card" aria-hidden="true">
      <div class="spread">
        <span class="eyebrow">Leap the chasm</span>
        <span class="numeral sample-odds-roll">2d6+3</span>
      </div>
      <p class="sample-odds-why">
        <span>
          Grace <b>4</b>
        </span>
        −
        <span>
          Heavy pack <b>1</b>
        </span>
        = <b>+3</b>
      </p>
      <div class="sample-odds-odds">
        {WAYS.map((ways, index) => (
          <span key={index} class={index >= 4 ? "meets" : undefined} style={{ "--ways": ways }}>
            {index + 5}
          </span>
        ))}
      </div>
      <p class="soft">
        <b class="numeral">72%</b> to reach 9: exactly 13 in 18
      </p>
    </div>
  );
}
