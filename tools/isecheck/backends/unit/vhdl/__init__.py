"""Reads VHDL: GHDL synthesizes it to Verilog, which the front end then reads like any other."""
