name: Real server

on:
  workflow_dispatch:
    inputs:
      accept-eula:
        description: I accept the Minecraft EULA (https://aka.ms/MinecraftEULA)
        type: boolean
        required: true
        default: false

permissions:
  contents: read

jobs:
  real-server:
    strategy:
      fail-fast: false
      matrix:
        engine: [fabric, container]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      ENGINE: ${{ matrix.engine }}
    steps:
      - name: Stop unless the EULA is accepted
        if: ${{ !inputs.accept-eula }}
        run: |
          echo "::error::The real server runs only if you accept the Minecraft EULA."
          exit 1
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
      - name: Run the demo and the contract suite
        run: python dev real --accept-eula --engine "$ENGINE"
      - name: Keep the evidence
        if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: evidence-${{ matrix.engine }}
          path: build/real/*.zip
          if-no-files-found: ignore
