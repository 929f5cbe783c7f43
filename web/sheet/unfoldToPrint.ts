/** Paper shows what is folded. CSS can do that only with `::details-content`, which is recent. */

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll<HTMLDetailsElement>(".sheet details:not([open])")];
  for (const details of folded) details.open = true;
  const foldAgain = () => {
    for (const details of folded) details.open = false;
  };
  addEventListener("afterprint", foldAgain, { once: true });
});

export {};
