package functions

import (
	"math/big"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// network is a range of addresses, as numbers.
type network struct {
	first         *big.Int
	prefix, width int
}

const anyNumber = -1

// onNetwork makes a function of a CIDR prefix and count whole numbers.
func onNetwork(run func(network, []*big.Int) (cty.Value, error), count int) function.Function {
	return implementation(func(args []cty.Value) (cty.Value, error) {
		prefix, err := netip.ParsePrefix(args[0].AsString())
		switch {
		case err != nil && hasLeadingZero(args[0].AsString()) || prefix.Addr().Is4In6():
			return cty.DynamicVal, nil // Terraform has a parser of its own for these.
		case err != nil || count != anyNumber && count != len(args)-1:
			return cty.NilVal, errArgument
		}
		numbers := make([]*big.Int, len(args)-1)
		for i, arg := range args[1:] {
			if !arg.AsBigFloat().IsInt() {
				return cty.NilVal, errArgument
			}
			numbers[i], _ = arg.AsBigFloat().Int(nil)
		}
		first := prefix.Masked().Addr()
		return run(network{new(big.Int).SetBytes(first.AsSlice()), prefix.Bits(), first.BitLen()}, numbers)
	}).with(function.Spec{Params: []function.Parameter{{Type: cty.String}}, VarParam: &function.Parameter{Type: cty.Number}})
}

func hasLeadingZero(prefix string) bool {
	parts := strings.FieldsFunc(prefix, func(r rune) bool { return r == '.' || r == '/' || r == ':' })
	return slices.ContainsFunc(parts, func(part string) bool { return len(part) > 1 && part[0] == '0' })
}

func (n network) size() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n.width-n.prefix)) }

func (n network) holds(offset *big.Int) bool { return offset.Sign() >= 0 && offset.Cmp(n.size()) < 0 }

func (n network) address(offset *big.Int) netip.Addr {
	address, _ := netip.AddrFromSlice(new(big.Int).Add(n.first, offset).FillBytes(make([]byte, n.width/8)))
	return address
}

// extended gives n with a longer prefix.
func (n network) extended(bits *big.Int) (network, bool) {
	if bits.Sign() < 0 || bits.Cmp(big.NewInt(int64(n.width-n.prefix))) > 0 {
		return n, false
	}
	n.prefix += int(bits.Int64())
	return n, true
}

func (n network) subnetAt(offset *big.Int) cty.Value {
	return cty.StringVal(netip.PrefixFrom(n.address(offset), n.prefix).String())
}

func cidrHost(n network, numbers []*big.Int) (cty.Value, error) {
	offset := numbers[0]
	if offset.Sign() < 0 {
		offset.Add(offset, n.size())
	}
	if !n.holds(offset) {
		return cty.NilVal, errArgument
	}
	return cty.StringVal(n.address(offset).String()), nil
}

func cidrNetmask(n network, _ []*big.Int) (cty.Value, error) {
	if n.width != 8*net.IPv4len {
		return cty.NilVal, errArgument
	}
	return cty.StringVal(net.IP(net.CIDRMask(n.prefix, n.width)).String()), nil
}

func cidrSubnet(n network, numbers []*big.Int) (cty.Value, error) {
	if numbers[0].Sign() < 0 || numbers[1].Sign() < 0 {
		return cty.DynamicVal, nil
	}
	subnet, fits := n.extended(numbers[0])
	offset := numbers[1].Mul(numbers[1], subnet.size())
	if !fits || !n.holds(offset) {
		return cty.NilVal, errArgument
	}
	return subnet.subnetAt(offset), nil
}

// cidrSubnets puts each subnet at the next multiple of its own size.
func cidrSubnets(n network, numbers []*big.Int) (cty.Value, error) {
	if len(numbers) == 0 {
		return cty.ListValEmpty(cty.String), nil
	}
	subnets, offset := make([]cty.Value, len(numbers)), new(big.Int)
	for i, bits := range numbers {
		if bits.Cmp(big.NewInt(32)) > 0 || n.first.Sign() == 0 {
			return cty.DynamicVal, nil // Terraform has limits of its own here.
		}
		subnet, fits := n.extended(bits)
		gap := new(big.Int).Neg(offset)
		offset.Add(offset, gap.Mod(gap, subnet.size()))
		if !fits || bits.Sign() == 0 || !n.holds(offset) {
			return cty.NilVal, errArgument
		}
		subnets[i] = subnet.subnetAt(offset)
		offset.Add(offset, subnet.size())
	}
	return cty.ListVal(subnets), nil
}
