format: 1
title: Large battles
summary: Two large questions of odds, each written in several of the ways that an author might.
types:
  armies: 0..100
  score: 2..6
