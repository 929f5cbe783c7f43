import { useRef } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  onChosen: (files: File[]) => void;
  /** Only one file can be chosen. */
  single?: boolean;
  children: string;
}

export function FileButton({ onChosen, single, children }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      {/* It has no `accept`, since iOS would grey out .toml files, which it doesn't know. */}
      <input
        ref={picker}
        type="file"
        multiple={!single}
        hidden
        onChange={({ currentTarget }) => {
          onChosen([...(currentTarget.files ?? [])]);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
      <Button icon="upload" onClick={() => picker.current?.click()}>
        {children}
      </Button>
    </>
  );
}
