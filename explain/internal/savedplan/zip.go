package savedplan

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
)

const (
	changesMember  = "tfplan"
	stateMember    = "tfstate"
	previousMember = "tfstate-prev"
	lockMember     = ".terraform.lock.hcl"
	manifestMember = "tfconfig/modules.json"

	headerSignature     = "PK\x03\x04"
	descriptorSignature = "PK\x07\x08"
)

// archive holds the members that matter. One that is damaged has nil content.
type archive struct {
	members map[string][]byte
	// cutOff is set when the zip's directory, which is at its end, was lost.
	cutOff bool
	// left is how many more bytes may be unpacked.
	left int64
}

func wanted(name string) bool {
	return name == changesMember || name == stateMember || name == previousMember || name == lockMember ||
		strings.HasPrefix(name, "tfconfig/") && !strings.HasSuffix(name, "/")
}

func unzip(ctx context.Context, data []byte, limit int64) (*archive, error) {
	a := &archive{members: map[string][]byte{}, left: limit}
	directory, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if directory == nil {
		return a, a.salvage(ctx, data)
	}
	unread := uint64(len(data))
	for _, file := range directory.File {
		if local := localName(data, file); local != file.Name { // No sum covers names, so neither can be trusted.
			a.members[local], a.members[file.Name] = nil, nil
			continue
		}
		if !wanted(file.Name) {
			continue
		}
		if file.CompressedSize64 > unread { // Members that overlap could have the same bytes inflated without end.
			a.members[file.Name] = nil
			continue
		}
		unread -= file.CompressedSize64
		if file.UncompressedSize64 > uint64(max(a.left, 0)) {
			return nil, errSize
		}
		a.left -= int64(file.UncompressedSize64) + entrySize
		if a.members[file.Name] = inflate(file); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return a, nil
}

// localName gives the name that stands before a member's data, if it can be found.
func localName(data []byte, file *zip.File) string {
	const longestHeader = 1024
	end, err := file.DataOffset()
	if err != nil || end > int64(len(data)) {
		return ""
	}
	before := data[max(0, end-longestHeader):end]
	if name, _, found := localHeader(before[max(0, bytes.LastIndex(before, []byte(headerSignature))):]); found {
		return name
	}
	return file.Name
}

// inflate relies on archive/zip to stop at the declared size and to check the sum.
func inflate(file *zip.File) []byte {
	const bestRatio = 1032
	content, err := file.Open()
	if err != nil {
		return nil
	}
	defer content.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, min(file.UncompressedSize64, bestRatio*file.CompressedSize64)+bytes.MinRead))
	if _, err := buffer.ReadFrom(content); err != nil {
		return nil
	}
	return buffer.Bytes()
}

// salvage reads members from the start until one is not whole. The manifest
// follows the last module, so without it the module that was being written may
// lack files; its last one is then given up, which marks it as damaged.
func (a *archive) salvage(ctx context.Context, data []byte) error {
	a.cutOff = true
	lastSource := ""
	for ctx.Err() == nil {
		name, packed, found := localHeader(data)
		if !found {
			break
		}
		content, rest, err := a.stream(packed)
		if err != nil {
			return err
		}
		if data = rest; wanted(name) {
			a.members[name] = content
		}
		if strings.HasPrefix(name, "tfconfig/") {
			lastSource = name
		}
	}
	if lastSource != "" && lastSource != manifestMember {
		a.members[lastSource] = nil
	}
	return ctx.Err()
}

func localHeader(data []byte) (name string, rest []byte, found bool) {
	const nameLengthAt, extraLengthAt, headerLength = 26, 28, 30
	if len(data) < headerLength || !bytes.HasPrefix(data, []byte(headerSignature)) {
		return "", nil, false
	}
	nameEnd := headerLength + int(binary.LittleEndian.Uint16(data[nameLengthAt:]))
	end := nameEnd + int(binary.LittleEndian.Uint16(data[extraLengthAt:]))
	if end > len(data) {
		return "", nil, false
	}
	return string(data[headerLength:nameEnd]), data[end:], true
}

// stream inflates a member as Terraform writes it, with its sum after its data.
// It measures before it allocates, so that a bomb costs no memory.
func (a *archive) stream(packed []byte) (content, rest []byte, err error) {
	const descriptorLength = 16
	input, sum := bytes.NewReader(packed), crc32.NewIEEE()
	size, broken := io.Copy(sum, io.LimitReader(flate.NewReader(input), max(a.left, 0)+1))
	if a.left -= size + entrySize; a.left < 0 {
		return nil, nil, errSize
	}
	rest = packed[len(packed)-input.Len():]
	descriptor := binary.LittleEndian.AppendUint32([]byte(descriptorSignature), sum.Sum32())
	if whole := broken == nil && bytes.HasPrefix(rest, descriptor); !whole {
		return nil, nil, nil
	}
	content = make([]byte, size)
	_, err = io.ReadFull(flate.NewReader(bytes.NewReader(packed)), content)
	return content, rest[min(descriptorLength, len(rest)):], err
}

func (a *archive) damaged(name string) bool {
	content, listed := a.members[name]
	return listed && content == nil
}

// identify tells a saved plan from a zip that merely holds one, as a download
// of a CI artifact does.
func (a *archive) identify() error {
	changes, listed := a.members[changesMember]
	_, hasState := a.members[stateMember]
	switch {
	case changes == nil && (listed || hasState || a.cutOff):
		return errMalformed
	case !listed || bytes.HasPrefix(changes, []byte(headerSignature)):
		return &plan.Refusal{
			Code: CodeArchive, Problem: "This is a zip file, but not a saved plan.",
			Remedy: "Unpack it and give the plan inside, or make a JSON plan:", Command: plan.ShowJSON,
		}
	default:
		return nil
	}
}
