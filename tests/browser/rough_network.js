// Stands between the page and its real relays, and adds the faults of a bad one.
// While `window.isCutOff`, frames vanish in both directions and the socket still reads as open.
// `window.isSlowed` notes that a relay has turned an event away for coming too soon.
window.WebSocket = class extends WebSocket {
  send(frame) {
    if (!window.isCutOff) super.send(frame);
  }

  set onmessage(listener) {
    const events = [];
    super.onmessage = ({ data }) => {
      if (window.isCutOff) return;
      const [type, subscription, event] = JSON.parse(data);
      if (type === "OK" && data.includes("rate-limited:")) window.isSlowed = true;
      if (type !== "EVENT") return listener({ data });
      const altered = { ...event, created_at: event.created_at + 1_000 };
      listener({ data: JSON.stringify([type, subscription, altered]) });
      listener({ data: JSON.stringify([type, subscription, { ...altered, content: "garbage" }]) });
      // The latest comes first, and then some earlier ones again.
      events.unshift(event);
      for (const each of events.slice(0, 5))
        listener({ data: JSON.stringify([type, subscription, each]) });
    };
  }
};
