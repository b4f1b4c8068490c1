-- A right Xoodyak unit, in a library of its own, with a record port, generics and a component.
library ieee;
use ieee.std_logic_1164.all;

package types is
  subtype word_t is std_ulogic_vector(31 downto 0);
  type operands_t is record
    first, second : word_t;
  end record;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
library crypto;
use crypto.types.all;

entity rotator is
  generic (amount : natural);
  port (x : in word_t; y : out word_t);
end entity;

architecture rtl of rotator is
begin
  y <= word_t(rotate_left(unsigned(x), amount));
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.types.all;

entity Xoodyak is
  generic (FIRST : natural := 0; ENABLED : boolean := false; OPCODE : std_ulogic_vector(6 downto 0));
  port (
    INSN_I   : in  word_t;
    operands : in  operands_t;
    claim_o  : out std_ulogic;
    rd_o     : out word_t
  );
end entity;

architecture rtl of Xoodyak is
  component rotator
    generic (amount : natural);
    port (x : in word_t; y : out word_t);
  end component;
  signal a, b, right : word_t;
  -- declarations
begin
  claim_o <= '1' when ENABLED and std_match(insn_i, "0100000----------111-----" & OPCODE) else '0';
  u_first : rotator generic map (FIRST) port map (operands.first, a);
  u_second : entity work.rotator generic map (14) port map (operands.second, b);

  process (a, b)
    variable mixed : word_t;
  begin
    for i in mixed'range loop
      mixed(i) := a(i) xor b(i);
    end loop;
    right <= mixed;
    -- pragma translate_off
    assert not is_x(a) report "unknown operand" severity note;
    -- pragma translate_on
  end process;

  rd_o <= right;
end architecture;
