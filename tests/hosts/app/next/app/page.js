'use client';

import '../../page/main.js';

export default function Page() {
  return null;
}
