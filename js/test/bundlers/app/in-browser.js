'use client';
import { createElement, useEffect, useState } from 'react';
import { job } from '../job.js';

export function InBrowser() {
  const [text, setText] = useState('');
  useEffect(() => void job().catch(String).then(setText), []);
  return createElement('output', null, text);
}
